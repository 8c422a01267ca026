import pytest
from hypothesis import settings

from twentyone.run.sandbox import KINDS

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(params=KINDS)
def sandbox(request):
    return request.param
