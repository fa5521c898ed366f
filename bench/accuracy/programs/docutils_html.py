"""Turn reStructuredText into HTML with docutils: state machines and visitors."""

from docutils.core import publish_string

SECTION = """
Section {0}
============

Some *emphasis*, ``code`` and a link_ in paragraph {0}.

- one

  - nested **item**

- two

=====  =====
a      b
=====  =====
1      2
=====  =====
"""

source = "".join(SECTION.format(n) for n in range(60)) + "\n.. _link: https://example.org\n"
publish_string(source, writer="html5")
