import pickle
from pathlib import Path

from boardgames.core.phrase import tr
from boardgames.jobs.transfer import Count, _without_folder
from tests.languages.made_up import english_in


def test_the_remarks_on_an_import_reach_the_shell_as_phrases():
    path = Path("folder", "x")
    fault = _without_folder(tr("cannot read {path}", path=path), path)
    count = Count(good=3, known=2, cut=1, warning=fault).with_fault(fault)
    remarks = pickle.loads(pickle.dumps(count)).remarks
    assert remarks[1] == "1 game left out. cannot read x"
    assert list(map(english_in, remarks)) == [[], [], []]
