"""Planes to H.264 packets."""

from fractions import Fraction

import av
from av.video.frame import PictureType

from gdvid.rendering.planes import Planes

# Any coarser, and faded text leaves a faint ghost on the paper.
QUANTIZER = 20
X264 = (
    # With one reference and no reordering, `gdvid.records.clips` can put held frames in anywhere.
    "bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite:cabac=1:"
    # The colours are sRGB, which has BT.709's primaries and a curve of its own.
    "colorprim=bt709:transfer=iec61966-2-1:colormatrix=bt709:fullrange=off:chromaloc=1"
)


class Encoder(Planes):
    def __init__(self, size: tuple[int, int], fps: int) -> None:
        super().__init__(size)
        self.codec = av.CodecContext.create("libx264", "w")
        assert isinstance(self.codec, av.VideoCodecContext)
        self.codec.width, self.codec.height, self.codec.pix_fmt = *size, "yuv420p"
        self.codec.framerate, self.codec.time_base = Fraction(fps), Fraction(1, fps)
        self.codec.thread_count = 1
        self.codec.options = {
            "preset": "ultrafast",
            "tune": "zerolatency",
            "qp": str(QUANTIZER),
            "forced-idr": "1",
            "x264-params": X264,
        }
        self.count = 0
        # Mid-grey is predicted exactly, so its second frame is nothing but "as before".
        self.encode(keyframe=True)
        self.held = self.encode()

    def encode(self, *, keyframe: bool = False) -> bytes:
        self.frame.pts, self.count = self.count, self.count + 1
        self.frame.pict_type = PictureType.I if keyframe else PictureType.NONE
        (packet,) = self.codec.encode(self.frame)
        return bytes(packet)
