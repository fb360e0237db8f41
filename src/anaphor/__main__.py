import sys

from anaphor.cli import main

sys.exit(main())
