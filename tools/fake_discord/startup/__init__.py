"""This directory is on a bot subprocess's PYTHONPATH, so it must contain only `sitecustomize`."""
