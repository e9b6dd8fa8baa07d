"""What students get. `sheet.py` chooses what they may see; the other modules only lay that out."""
