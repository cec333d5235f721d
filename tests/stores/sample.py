"""What each store in this folder holds. tools/make_sample_store.py makes them."""

import tarfile
from pathlib import Path

FOLDER = Path(__file__).parent
STORES = sorted(FOLDER.glob("*.tar.gz"))

NOTICE = (
    "The harbour froze over in a single night, and by morning the pilots were walking out to the "
    "ships they had meant to bring in. Coals were drawn across on sledges, a booth was set up for "
    "the sale of hot elder wine, and the oldest inhabitant was carried down to declare that he had "
    "seen it colder. The thaw came on the ninth day, and took the booth with it."
)
DOCUMENTS = [
    {"id": "007", "text": NOTICE, "series": "Courant", "date": "1851-01-09", "page": 2},
    {
        "id": "a/b",
        "text": NOTICE.replace("sledges", "fledges"),
        "series": "Mercury",
        "date": "1851",
    },
    {"id": "שָׁלוֹם", "text": NOTICE.replace("pilots", "pi1ots"), "series": "Packet"},
    {"id": "other", "text": "Corn is dear\0 this week. 穀物漲價。", "language": "en"},
]
NOTE = "Checked against the scans."
CORRECTION = "Our"
WEBHOOK_HOST = "catalogue.example"


def unpack(store, home):
    with tarfile.open(store) as archive:
        for entry in archive:
            (home / entry.name).parent.mkdir(parents=True, exist_ok=True)
            (home / entry.name).write_bytes(archive.extractfile(entry).read())
