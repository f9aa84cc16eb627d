"""The audio pipeline: it joins voice to intents, and owns the timers."""
