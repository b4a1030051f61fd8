"""Writes small compound files ([MS-CFB]), which olefile can only read."""

import struct
from typing import Any

SECTOR, SMALL_SECTOR, SMALL_STREAM = 512, 64, 4096
END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


class Chains:
    def __init__(self, size: int) -> None:
        self.size, self.data, self.table = size, b"", list[int]()

    def add(self, data: bytes) -> int:
        start, count = len(self.table), -(-len(data) // self.size)
        self.table += [*range(start + 1, start + count), END][:count]
        self.data += data.ljust(count * self.size, b"\0")
        return start if count else END

    def packed_table(self) -> bytes:
        table = struct.pack(f"<{len(self.table)}I", *self.table)
        return table + b"\xff" * (-len(table) % SECTOR)


def compound_file(tree: dict[str, Any]) -> bytes:
    """`tree` maps a name to a stream's bytes, or to such a tree. It may hold about 60 KB."""
    large, small, entries = Chains(SECTOR), Chains(SMALL_SECTOR), []

    def add(name: str, content: bytes | dict[str, Any]) -> int:
        entries.append(entry := {"name": name, "next": FREE, "child": FREE, "start": 0, "size": 0})
        number, entry["kind"] = len(entries) - 1, 1 if isinstance(content, dict) else 2
        if isinstance(content, dict):
            last_first = sorted(content, key=lambda name: (len(name), name.upper()), reverse=True)
            for child in [add(name, content[name]) for name in last_first]:
                entries[child]["next"], entry["child"] = entry["child"], child
        else:
            chains = small if len(content) < SMALL_STREAM else large
            entry["start"], entry["size"] = chains.add(content), len(content)
        return number

    add("Root Entry", tree)
    entries[0] |= {"kind": 5, "start": large.add(small.data), "size": len(small.data)}
    small_table = large.add(small.packed_table())
    directory = large.add(b"".join(map(directory_entry, entries)))
    large.table.append(TABLE)
    head = struct.pack(
        "<8s16x5H10xII4x5I", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 0x3E, 3, 0xFFFE, 9, 6, 1,
        directory, SMALL_STREAM, small_table, len(small.packed_table()) // SECTOR, END, 0,
    )  # fmt: skip
    head += struct.pack("<I", len(large.table) - 1)
    return head.ljust(SECTOR, b"\xff") + large.data + large.packed_table()


def directory_entry(entry: dict[str, Any]) -> bytes:
    name = entry["name"].encode("utf-16-le")
    links = entry["kind"], 1, FREE, entry["next"], entry["child"]
    return struct.pack("<64sHBB3I36xIQ", name, len(name) + 2, *links, entry["start"], entry["size"])
