"""Hand out assignments, collect them and grade them.

`assigning` and `grading` are the two commands. They work on a `course` folder, which holds a
`record` for each student, through four stages: `master`, `intake`, `sandbox` and `marks`.

A handout imports `checks` and `handout`, which need only the base install. The rest needs the
`teach` extra.
"""
