"""The course as static files: `rocteach site OUT`.

    OUT/index.html, search.html, NN_name.html      a second language has the same in OUT/th/
        pictures/NN_name-K.png                     each figure, and each explorer's still
        explorers/NN_name-K.html                   each explorer, from `Explorer.save`
        notebooks/NN_name.ipynb                    the lesson, to download
        slides/NN_name.html                        its deck

`running` runs each lesson once a language, with `kernel` inside the kernel. That writes the
pictures and explorers, and gives a `running.Lesson`, from which all else is made, so that nothing
runs twice. `slides` makes its deck, `pages` turns it into Markdown, `rendering` has Sphinx turn that
into HTML, and `building` puts these steps in order.

An explorer's page is self-contained, follows `prefers-color-scheme`, and posts
`{rocteachHeight: n}` to its parent. Its still picture shows until then. Every page of the site
loads every `.css` and `.js` file in `static/`.
"""
