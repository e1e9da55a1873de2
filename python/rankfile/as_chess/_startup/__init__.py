"""This folder goes on PYTHONPATH, so that each new Python runs its `sitecustomize`."""
