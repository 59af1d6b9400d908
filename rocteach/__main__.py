import sys

from rocteach.cli import main

sys.exit(main())
