"""Renders lines with Piper, which can hang, or end its whole process: `natural_voice MODEL`."""

import io
import json
import sys
import wave
from pathlib import Path

from voice.native import missing_runtime
from voice.workers.messages import Failed, Ready, Render, Rendered
from voice.workers.parent import Parent

THREADS = 2
NO_PIPER = "The natural voice needs Piper. Install Talebox with its piper extra."


class Engine:
    def __init__(self, model: Path) -> None:
        import onnxruntime
        import piper

        # Piper's own loader takes every core and keeps its largest buffers, and the recogniser needs both.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = THREADS
        options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
        self._voice = piper.PiperVoice(session=session, config=config)

    def render(self, order: Render) -> Rendered:
        import piper

        manner = piper.SynthesisConfig(length_scale=self._voice.config.length_scale / order.speed)
        sound_file = io.BytesIO()
        with wave.open(sound_file, "wb") as wav:
            self._voice.synthesize_wav(order.text, wav, manner)
        return Rendered(sound_file.getvalue())


def main() -> None:
    parent, model = Parent(), Path(sys.argv[1])
    try:
        engine = Engine(model)
    except ImportError as error:
        parent.send(Failed(missing_runtime(error) or NO_PIPER))
        return
    except Exception:  # noqa: BLE001  onnxruntime's errors share no narrower base.
        parent.send(
            Failed(f"{model}: this voice does not work. Fetch it again with: talebox models get voice")
        )
        return
    parent.listen()
    parent.send(Ready())
    while isinstance(order := parent.inbox.get(), Render):
        parent.send(engine.render(order))


if __name__ == "__main__":
    main()
