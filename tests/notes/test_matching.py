import pytest

from morrow.notes.text.similarity import Gists, Index, similarity
from morrow.notes.text.vocabulary import load_vocabulary

gist = Gists(load_vocabulary())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Send the lease to Dana", "sent Dana the lease"),
        ("Renew the mooring permit", "Renew mooring permit online"),
        ("面单打印服务的证书是否续期", "面单打印服务的证书已续期"),
        ("確認備用承運商合約", "备用承运商的合约确认"),
        ("交房租", "房租已交"),
        ("P0: Reprint the allergen chart", "reprint allergen charts"),
    ],
)
def test_the_same_thing_in_other_words(one, other):
    assert similarity(gist(one), gist(other)) > 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Edit episode 41", "Edit episode 42"),
        ("Send the revised quarterly budget report to Dana", "Send the revised quarterly budget report to Omar"),
        ("给华东仓发第二季度盘点差异报告", "给华南仓发第二季度盘点差异报告"),
        ("整理第一章的采访录音和照片", "整理第二章的采访录音和照片"),
        ("Publish episode 41", "Episode 41 edited"),
        ("Test", "Test the smoke alarm"),
    ],
)
def test_different_things_in_much_the_same_words(one, other):
    assert similarity(gist(one), gist(other)) == 0


def test_the_index_finds_one_line_among_thousands_and_offers_few():
    index = Index()
    for number in range(3000):
        index.add(gist(f"Pay invoice {number} to the printer"), number)
    candidates = index.candidates(gist("paid the printer's invoice 17"))
    assert candidates[0] == 17
    assert len(candidates) <= 8
