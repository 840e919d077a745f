"""python -m bigfoot is the bigfoot command."""

import sys

from bigfoot.cli import main

sys.exit(main())
