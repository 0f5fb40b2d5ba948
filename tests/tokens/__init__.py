"""Counts the bytes that an agent exchanges with Reprise for one test."""
