"""The course as static files: `rocteach site OUT`.

    OUT/index.html, search.html, NN_name.html      a second language has the same in OUT/th/
        pictures/NN_name-K.png                     each figure, and each explorer's still
        explorers/NN_name-K.html                   each explorer, from `Explorer.save`
        notebooks/NN_name.ipynb                    the lesson, to download
        slides/NN_name.html                        its deck

`running` runs each lesson once a language, with `kernel` inside the kernel. That writes the
pictures and explorers, and gives a `running.Lesson`, from which all else is made, so that nothing
runs twice. `pages` turns a `Lesson` into Markdown, `rendering` has Sphinx turn that into HTML, and
`building` puts these steps in order.

Where the other parts join:

- An explorer's page is self-contained, follows `prefers-color-scheme`, and posts
  `{rocteachHeight: n}` to its parent. Its still picture shows until then.
- `slides.build(lessons, folder)` writes `folder/slides/NN_name.html` for one language. `folder`
  already holds the files that each of `lesson.pictures` names. `building` calls it first, and a
  lesson's page links to its deck if there is one.
- `pages.lesson_text` lists the parts of a page. A self-test is its last, as one block of HTML;
  its style and script go in `static/`, from which every page loads every `.css` and `.js` file.
- `rocteach.lab.starter.self_starting` gives the notebook its install cell, in `building`.
"""
