"""A party's story so far, as a picture book to print."""

from talebox.tools.story.page import story_page

__all__ = ["story_page"]
