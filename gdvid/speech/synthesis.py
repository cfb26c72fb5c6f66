"""One line spoken by Piper."""

import json
import logging
import os
from pathlib import Path

import numpy as np

from gdvid.errors import InputError
from gdvid.speech.mastering import mastered

SEED = 1
SENTENCE_PAUSE = 0.15


def synthesized(model: Path, speed: float, rate: int, text: str) -> bytes:
    # ONNX Runtime reads this as it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped, unused-ignore]
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    logging.getLogger("piper").setLevel(logging.ERROR)
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The arena would grow until the pool took the worker for a leaking one.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # The seed is read only when a session is made, so each line has its own. Optimizing the graph
    # would make that five times slower, and the speaking no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    onnxruntime.set_seed(SEED)
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        style = SynthesisConfig(length_scale=config.length_scale / speed, normalize_audio=False)
        sentences = list(PiperVoice(session, config).synthesize(text, style))
    # ONNX Runtime's errors share no narrower class.
    except Exception as error:
        reason = str(error).partition("\n")[0].rpartition(":")[2].strip(" .")
        raise InputError(
            f"Piper cannot speak with {str(model)!r} ({reason}). "
            "Delete that file and fetch it again, or choose another --voice."
        ) from None
    pause = np.zeros(round(SENTENCE_PAUSE / speed * config.sample_rate), np.float32)
    pieces = [piece for sentence in sentences for piece in (sentence.audio_float_array, pause)]
    return mastered(np.concatenate(pieces[:-1] or [pause]), config.sample_rate, rate)
