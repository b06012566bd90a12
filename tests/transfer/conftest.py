import random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def ids_and_dice_repeat(request, monkeypatch):
    """Each test has its own run of them, because caches outlive a test's rows."""
    rng = random.Random(request.node.nodeid)
    monkeypatch.setattr(
        "campaigns.secrets.secrets", SimpleNamespace(token_hex=lambda n: rng.randbytes(n).hex())
    )
