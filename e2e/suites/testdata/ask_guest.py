"""Print what the test guest's web server answers. Argument: ADDRESS."""

import sys
import urllib.request

with urllib.request.urlopen(f"http://{sys.argv[1]}/", timeout=5) as answer:
    print(answer.read().decode())
