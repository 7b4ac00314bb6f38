"""Asks Prometheus seeded queries as Aodh's evaluator would, and prints those with a wrong answer for either project.

Arguments: the project that has a server, and one that has none.
"""

import importlib
import random
import sys

sys.path.append("/etc/c5c3")
importlib.import_module("launch").trust_the_cloud()
aodh = importlib.import_module("adjust")
owner, stranger = sys.argv[1:]

SELECTORS = [
    "ceilometer_cpu",
    "ceilometer_cpu {}",
    "ceilometer_cpu # {\n",
    "ceilometer_cpu # '\n{unit='ns',}",
    f'ceilometer_cpu{{project="{owner}"}}',
    '{__name__=~"ceil.*_cpu"}',
    "{__name__=`ceilometer_cpu`, unit!=`\\`}",
    'ceilometer_cpu{unit!="\\"#{", project=~".+"}',
]
WRAPPERS = [
    "sum by(unit)(%s)",
    "max(last_over_time((%s)[5m:1s]))",
    "max(%s)>0 or(max(ceilometer_cpu))",
    "label_replace(%s, 'a', '#\"{', 'unit', '.*')",
    "# ceilometer_cpu{\n-(%s)",
]

choose = random.Random(1)
for _ in range(100):
    query = choose.choice(SELECTORS)
    for wrapper in choose.sample(WRAPPERS, choose.randrange(3)):
        query = wrapper % query
    if not aodh.ask(aodh.scoped(query, owner)) or aodh.ask(aodh.scoped(query, stranger)):
        print(repr(query))
