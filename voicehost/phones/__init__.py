"""Phones: the server, the page, who sits where and what each may see."""
