import pytest
from desktop import Screen


@pytest.fixture(scope="module")
def screen():
    screen = Screen()
    yield screen
    screen.close()
