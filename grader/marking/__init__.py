"""An Exercise and its Runs become a Result. Pure: no files, no processes."""
