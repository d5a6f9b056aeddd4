"""One fictional character, in each file format that can be imported."""
import json
from pathlib import Path

from bot.sheets.sheet import Sheet, SheetBelief
from tools.sample_data import DISTRESS_CALL_VALUE

EXPORT_SAMPLE_NAME = "export-v1"
SAMPLE_NAMES = (EXPORT_SAMPLE_NAME, "foundry-9", "foundry-10", "foundry-fork")
CAFE_VALUE = "Café first, then the warp core: rule 1 🖖"
# The result of importing any of the samples.
ZOE_SHEET = Sheet(
    name="Zoë Okonkwo",
    ruleset_key="sta",
    ratings={
        **dict(Control=10, Daring=11, Fitness=8, Insight=9, Presence=10, Reason=8),
        **dict(Command=3, Conn=2, Engineering=1, Security=4, Medicine=2, Science=0),
    },
    beliefs=[
        SheetBelief(text=DISTRESS_CALL_VALUE),
        SheetBelief(text=CAFE_VALUE, is_crossed_out=True),
    ],
    focuses=["Salvage, deep space"],
    talents=["Steady Hands"],
    traits=["Human", "Born on a freighter"],
)


def read_sample(sample_name):
    return (Path(__file__).parent / f"{sample_name}.json").read_bytes()


def parse_sample(sample_name):
    return json.loads(read_sample(sample_name))


def encode_json(document):
    return json.dumps(document).encode()
