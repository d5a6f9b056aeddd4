"""Tests of import, export, deletion, erasure and retention."""
