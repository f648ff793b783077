"""An offline, voice-driven host for Listen Up! and Draw the Line."""

import os

# Both libraries report to their makers unless told not to, and read this only once, as they load.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
