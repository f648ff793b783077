"""Words to meanings, by the files in grammars/."""
