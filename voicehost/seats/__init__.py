"""Where players read and type: the terminal and the phones."""
