#!/usr/bin/env python3
"""Prints a sound history of ten states with the given number of rows, to measure audit on."""

import sys
from datetime import datetime, timedelta


def main(rows: int) -> None:
    print("recorded_at,name,state")
    for row in range(rows):
        step, table = divmod(row, 10)
        time = f"{datetime(2026, 1, 1) + timedelta(seconds=row):%Y-%m-%dT%H:%M:%S}.0000000"
        position = 0x2A_00000000_0000 + step // 2 * 0x10003
        state = f"TFEND/CS/0x{position:020X}"
        if step % 2:
            state = f"TFSTART/CS/0x{position:020X}/CE/0x{position + 0x10003:020X}"
        print(f"{time},table_{table},{state}/TS/{time}/")


if __name__ == "__main__":
    main(int(sys.argv[1]))
