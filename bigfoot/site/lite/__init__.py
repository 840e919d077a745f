"""`lab/`: JupyterLite, for the lessons in which students write code.

Its kernel starts from the same Python as a page does (web/kernel.js) and keeps work in the same
store, so it needs no service worker, and saves on plain HTTP too.
"""
