"""Advice, exact search and review, in a folder for each game. They share how a kernel is compiled and cached."""
