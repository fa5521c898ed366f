"""Run unit tests that patch, record and check calls: decorators and context managers."""

import io
import pathlib
import shlex
import statistics
import unittest
import urllib.parse
from unittest import mock


class Checks(unittest.TestCase):
    @mock.patch("shlex.split", autospec=True)
    def test_patched(self, split: mock.Mock) -> None:
        shlex.split("a b")
        split.assert_called_once_with("a b")

    def test_urls(self) -> None:
        for port in range(5):
            with self.subTest(port=port):
                url = urllib.parse.urljoin(f"http://example.org:{port}/a/b", "../c?d=e")
                self.assertEqual(pathlib.PurePosixPath(urllib.parse.urlparse(url).path).name, "c")

    def test_errors(self) -> None:
        with self.assertRaisesRegex(statistics.StatisticsError, "at least"):
            statistics.variance([1])


load = unittest.defaultTestLoader.loadTestsFromTestCase
unittest.TextTestRunner(io.StringIO()).run(unittest.TestSuite(load(Checks) for _ in range(60)))
