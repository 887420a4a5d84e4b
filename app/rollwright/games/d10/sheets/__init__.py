"""Sheets that are sent with the request, and the words for their traits, prices and rolls."""
