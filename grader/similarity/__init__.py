"""Finds students whose code is alike, for a person to look at. Nothing here touches a score."""
