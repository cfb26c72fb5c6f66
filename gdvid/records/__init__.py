"""Frozen data that crosses from one process to another."""
