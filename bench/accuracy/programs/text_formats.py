"""Write and parse mail, XML, INI files and command lines: deep class hierarchies and parsers."""

import argparse
import configparser
import copy
import email.message
import email.policy
import inspect
import io
import tokenize
from xml.dom import minidom

for number in range(15):
    message = email.message.EmailMessage()
    message["To"] = f"Reader {number} <reader{number}@example.org>, other@example.org"
    message["Subject"] = "Größenordnung " * 8
    message.set_content("line\n" * 50)
    message.add_attachment(bytes(2000), maintype="application", subtype="octet-stream")
    dict(email.message_from_bytes(bytes(message), policy=email.policy.default).items())

items = "".join(f'<item id="{n}"><name>n{n}</name><tags><a/><b/></tags></item>' for n in range(400))
minidom.parseString(f"<items>{items}</items>").toprettyxml()

settings = configparser.ConfigParser()
settings.read_string("".join(f"[s{n}]\na = {n}\nb = %(a)s/x\n" for n in range(400)))
copy.deepcopy({name: dict(section) for name, section in settings.items()})

parser = argparse.ArgumentParser()
for number in range(150):
    parser.add_argument(f"--option{number}", help="sets a value " * 6)
parser.format_help()
list(tokenize.generate_tokens(io.StringIO(inspect.getsource(configparser)).readline))
