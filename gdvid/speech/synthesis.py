"""One line spoken by Piper."""

import ctypes
import json
import logging
import os
import platform
from pathlib import Path

import numpy as np

from gdvid.errors import InputError
from gdvid.speech.mastering import Sound, mastered

SEED = 1
SENTENCE_PAUSE = 0.15


def synthesized(model: Path, speed: float, rate: int, text: str) -> bytes:
    sound, own_rate = _raw_speech(model, speed, text)
    _return_freed_memory()
    return mastered(sound, own_rate, rate)


def _raw_speech(model: Path, speed: float, text: str) -> tuple[Sound, int]:
    # ONNX Runtime reads this as it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    logging.getLogger("piper").setLevel(logging.ERROR)
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    # The seed is read only when a session is made, so each line has its own. Optimizing the graph
    # would make that five times slower, and the speaking no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    onnxruntime.set_seed(SEED)
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        style = SynthesisConfig(length_scale=config.length_scale / speed, normalize_audio=False)
        sentences = list(PiperVoice(session, config).synthesize(text, style))
    # Piper loads what some languages need only when it speaks them.
    except ImportError as error:
        raise InputError(
            f"Piper needs the module {error.name} to speak with {model.name!r}. "
            "Install piper-tts with its extra for that language, or choose another --voice."
        ) from None
    # ONNX Runtime's errors share no narrower class.
    except Exception as error:
        reason = str(error).partition("\n")[0].rpartition(":")[2].strip(" .")
        raise InputError(
            f"Piper cannot speak with {str(model)!r} ({reason}). "
            "Delete that file and fetch it again, or choose another --voice."
        ) from None
    pause = np.zeros(round(SENTENCE_PAUSE / speed * config.sample_rate), np.float32)
    pieces = [piece for sentence in sentences for piece in (sentence.audio_float_array, pause)]
    return np.concatenate(pieces[:-1] or [pause]), config.sample_rate


def _return_freed_memory() -> None:
    """glibc keeps some 300 MB after a session, which the pool would take for a leak."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
