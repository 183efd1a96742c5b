"""The planted fault, whoever proposes it: its checks, the copy that is shown, and marking."""
