#!/usr/bin/env python
from soldle.cli import main

if __name__ == "__main__":
    main()
