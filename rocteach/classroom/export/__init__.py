"""Final marks, in the files that learning platforms take. None holds a blank that could erase one."""
