"""The H.264 of one beat. It opens with a keyframe, so clips join by copying.

x264 charges as much for a still frame as for a moving one, but its "as before" packet does not
depend on the picture. A held frame is that packet, and costs nothing. The decoder's picture stays
the encoder's, so only the frame numbers have to be put right.
"""

import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

P_SLICE = b"\x00\x00\x00\x01\x41"
# x264 gives frame_num four bits here: the last of the slice header's first byte, and three more.
FRAME_NUMBERS = 16


@dataclass(frozen=True)
class Clip:
    # A packet for each frame; None where the picture holds.
    packets: tuple[bytes | None, ...]
    held: bytes

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        partial.write_bytes(pickle.dumps(self))
        partial.replace(path)

    @staticmethod
    def load(path: Path) -> "Clip":
        clip: Clip = pickle.loads(path.read_bytes())
        return clip

    def holding(self, holds: Mapping[int, int]) -> "Clip":
        """With that many held frames put in before each of those frames."""
        packets = list(self.packets)
        for frame, count in sorted(holds.items(), reverse=True):
            packets[frame:frame] = [None] * count
        return Clip(tuple(packets), self.held)

    def stream(self) -> Iterator[tuple[bytes, bool]]:
        """(packet, is it a keyframe) for each frame."""
        number = 0
        for packet in self.packets:
            packet = packet or self.held
            keyframe = not packet.startswith(P_SLICE)
            number = 0 if keyframe else (number + 1) % FRAME_NUMBERS
            yield packet if keyframe else _renumbered(packet, number), keyframe


def _renumbered(packet: bytes, number: int) -> bytes:
    first, second = packet[5:7]
    header = bytes([first & 0xFE | number >> 3, second & 0x1F | (number & 7) << 5])
    return P_SLICE + header + packet[7:]
