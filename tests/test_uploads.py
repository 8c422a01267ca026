"""One student's file, folder or zip, read as it comes."""

import errno
import gzip
import io
import os
import stat
import struct
import subprocess
import sys
import tarfile
import time
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone.errors import HarnessError, InputError
from twentyone.model import Limits, ListedFile, SourceFile
from twentyone.submission import disk, uploads
from twentyone.submission.uploads import gather, read_upload

CODE = b"print('twenty-one')\n"
PROVIDED = ("P1Random.java", "p1_random.py")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def paths(upload):
    return [source.path for source in upload.sources]


def others(upload):
    return tuple(file.path for file in upload.others if not file.skipped)


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name) if isinstance(name, str) else name
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def read_tar(data, name="work.tgz"):
    return gather("work", [ListedFile(name, len(data), lambda: data)], Limits(), PROVIDED)


def read_zip(data):
    return gather("work", [ListedFile("work.zip", len(data), lambda: data)], Limits(), PROVIDED)


@pytest.fixture(params=["folder", "zip", "tar"])
def read(request, tmp_path):
    def read(files, **limits):
        if request.param == "folder":
            path = write(tmp_path / "work", files)
        elif request.param == "tar":
            path = write(tmp_path, {"work.tar.gz": tarred(files)}) / "work.tar.gz"
        else:
            path = write(tmp_path, {"work.zip": zipped(files)}) / "work.zip"
        return read_upload(path, Limits(**limits), PROVIDED)

    return read


def test_a_file_is_read_without_its_neighbours(tmp_path):
    write(tmp_path, {"game.v2.PY": CODE, "other.py": CODE})
    upload = read_upload(tmp_path / "game.v2.PY", Limits())
    assert (upload.id, upload.sources) == ("game.v2", (SourceFile("game.v2.PY", CODE),))


def test_the_current_folder_is_known_by_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "project.one", {"a.py": CODE}))
    assert read_upload(Path("."), Limits()).id == "project.one"


def test_a_missing_path_is_bad_input(tmp_path):
    with pytest.raises(InputError, match=r"nowhere.*no such file"):
        read_upload(tmp_path / "nowhere", Limits())


def test_sources_are_sorted_and_the_rest_is_named(read):
    upload = read({"src/B.JAVA": CODE, "A.java/a b.py": CODE, "report.pdf": b"%PDF"})
    assert upload.id == "work"
    assert paths(upload) == ["A.java/a b.py", "src/B.JAVA"]
    assert (others(upload), upload.problems) == (("report.pdf",), ())


def test_debris_is_skipped(read):
    debris = [".git/x.py", ".idea/x.xml", "__pycache__/x.py", "__MACOSX/._a.py", "._a.py"]
    debris += ["Thumbs.db", "node_modules/x.py", "e/lib/os.py", "venv/Scripts/activate_this.py"]
    own = ["a.py", "lib/cards.py", "venv/main.py"]
    upload = read(dict.fromkeys([*debris, *own, "e/pyvenv.cfg"], CODE))
    assert paths(upload) == own
    assert others(upload) == ("e/pyvenv.cfg",)


def test_loose_sources_win_over_a_zip(read):
    upload = read({"new.py": CODE, "old.zip": zipped({"old.py": CODE})})
    assert (paths(upload), others(upload)) == (["new.py"], ("old.zip",))


def test_a_loose_generator_does_not_hide_the_zip(read):
    upload = read({"p1_random.py": CODE, "all.zip": zipped({"game.py": CODE})})
    assert sorted(Path(path).name for path in paths(upload)) == ["game.py", "p1_random.py"]


def test_several_zips_stay_apart(read):
    upload = read({"a.zip": zipped({"g.py": b"1"}), "b.ZIP": zipped({"g.py": b"2"}), "c.zip": b"?"})
    assert upload.sources == (SourceFile("a/g.py", b"1"), SourceFile("b/g.py", b"2"))
    assert upload.problems == ('"c.zip" was not read: it is damaged or is not a zip.',)


def test_nesting_is_limited():
    data = zipped({"a.py": CODE})
    for _ in range(uploads.MAX_ARCHIVE_DEPTH - 1):
        data = zipped({"z.zip": data})
    assert len(read_zip(data).sources) == 1
    assert "nested only" in read_zip(zipped({"z.zip": data})).problems[0]


def test_a_tree_of_zips_is_refused_quickly():
    data = zipped({"a.txt": b"0" * 100_000})
    for _ in range(4):
        data = zipped({f"{number}.zip": data for number in range(16)})
    upload = read_zip(data)
    assert not upload.sources
    assert len(upload.problems) == uploads.MAX_PROBLEMS


def test_reading_is_bounded_and_a_crowded_folder_comes_last(read, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_SEARCHED_FILES", 3)
    library = {f"library/{number}.py": b"" for number in range(5)}
    upload = read(
        {"project/src/deep/game.py": CODE, "big.py": bytes(range(256)) * 9, **library}, source_kb=2
    )
    assert paths(upload) == ["library/0.py", "library/1.py", "project/src/deep/game.py"]
    assert "big.py" in others(upload) and not upload.problems


@pytest.mark.parametrize(
    ("name", "mode"), [("a.tar", "w"), ("a.TGZ", "w:gz"), ("a.tar.bz2", "w:bz2"), ("a.txz", "w:xz")]
)
def test_every_kind_of_tar_is_read(name, mode):
    upload = read_tar(tarred({"./src/a.py": CODE, "./src/._a.py": b"\0"}, mode), name)
    assert upload.sources == (SourceFile("src/a.py", CODE),)


def test_an_archive_is_known_by_its_content_and_not_its_name():
    for packed, name in (
        (tarred({"a.py": CODE}, "w:gz"), "a.zip"),
        (zipped({"a.py": CODE}), "a.tar"),
    ):
        assert read_tar(packed, name).sources == (SourceFile("a.py", CODE),)


def test_a_tars_links_and_escaping_members_are_refused():
    soft, hard = tarfile.TarInfo("soft.py"), tarfile.TarInfo("hard.py")
    soft.type, hard.type = tarfile.SYMTYPE, tarfile.LNKTYPE
    soft.linkname = hard.linkname = "a.py"
    upload = read_tar(tarred({"a.py": CODE, soft: b"", hard: b"", "../b.py": CODE}))
    assert (paths(upload), len(upload.problems)) == (["a.py"], 3)


def test_a_tar_has_the_bounds_of_a_zip(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_ARCHIVE_MB", 2)
    assert "only 2 MB" in read_tar(tarred({"a.py": bytes(3 << 20)})).problems[0]
    monkeypatch.undo()
    endless = gzip.compress(tarfile.TarInfo("a").tobuf() * 20_000, 1)
    assert "too many files" in read_tar(endless).problems[0]


@settings(max_examples=150)
@given(st.integers(0, 2047), st.integers(0, 255), st.sampled_from(["w", "w:gz", "w:bz2", "w:xz"]))
def test_a_damaged_tar_gives_all_of_its_files_or_none(place, byte, mode):
    data = bytearray(tarred({"a.py": CODE, "b.py": CODE}, mode))
    data[place % len(data)] = byte
    upload = read_tar(bytes(data))
    assert paths(upload) == ["a.py", "b.py"] or (upload.problems and not upload.sources)


def test_a_huge_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "MAX_LISTED", 2)
    upload = read_upload(write(tmp_path, {"a.py": CODE, "b": b"", "c": b""}), Limits())
    assert not upload.sources
    assert "more than 2 files" in upload.problems[0]


def test_a_deep_folder_is_refused_and_the_rest_kept(read):
    upload = read({"a.py": CODE, "d/" * 50 + "b.py": CODE})
    assert paths(upload) == ["a.py"]
    assert "folders deep" in upload.problems[0]


@pytest.mark.skipif(os.name != "posix", reason="needs links and FIFOs")
def test_links_and_pipes_on_disk_are_refused(tmp_path):
    write(tmp_path, {"private/answer.py": CODE, "work/a.py": CODE})
    (tmp_path / "work/b.py").symlink_to(tmp_path / "private/answer.py")
    (tmp_path / "work/c").symlink_to(tmp_path / "private")
    os.mkfifo(tmp_path / "work/d.py")
    upload = read_upload(tmp_path / "work", Limits())
    assert (paths(upload), len(upload.problems)) == (["a.py"], 3)
    assert paths(read_upload(tmp_path / "work/c", Limits())) == ["answer.py"]


@pytest.mark.parametrize("name", ["../b.py", "/b.py", "C:\\b.py", "a\\..\\..\\b.py"])
def test_escaping_entries_are_refused(name):
    upload = read_zip(zipped({"a.py": CODE, name: CODE}))
    assert paths(upload) == ["a.py"]
    assert "out of the folder" in upload.problems[0]


def test_a_zip_name_cannot_become_an_escaping_folder():
    inner = zipped({"a.py": CODE})
    upload = read_zip(zipped({"...zip": inner, "b.zip": inner}))
    assert paths(upload) == ["b/a.py"]


def test_bad_members_are_refused_one_by_one():
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"locked.py": CODE, "torn.py": b"intact", link: "good.py", "good.py": CODE}
    files |= {"x" * 300 + ".py": CODE, "both.py": CODE, "both.py/in.py": CODE}
    data = bytearray(zipped(files, zipfile.ZIP_STORED).replace(b"intact", b"broken"))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    upload = read_zip(bytes(data))
    assert paths(upload) == ["both.py/in.py", "good.py"]
    for reason in ("encrypted", "damaged", "a link", "too long", "same name"):
        assert sum(reason in problem for problem in upload.problems) == 1


def test_a_bomb_is_refused_even_when_it_lies_about_its_size():
    data = bytearray(zipped({"bomb.py": bytes(20 << 20), "a.py": CODE}))
    assert "times its packed size" in read_zip(bytes(data)).problems[0]
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 10)
    upload = read_zip(bytes(data))
    assert paths(upload) == ["a.py"]
    assert "damaged" in upload.problems[0]


def test_unbounded_compression_is_not_unpacked():
    assert "Deflate" in read_zip(zipped({"a.py": CODE}, zipfile.ZIP_BZIP2)).problems[0]


def test_an_endless_list_of_files_is_refused_quickly():
    one = zipped({"a": b""})
    index = one[one.index(b"PK\x01\x02") : one.index(b"PK\x05\x06")] * 500_000
    data = index + struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, len(index), 0, 0)
    started = time.process_time()
    assert "too many files" in read_zip(data).problems[0]
    assert time.process_time() - started < 1


def test_names_from_macos_and_windows():
    raw = unicodedata.normalize("NFD", "Ünï.py").encode()
    stand_in = "x" * len(raw)
    data = zipped({stand_in: CODE, "src\\A.java": CODE, "./b.py": CODE})
    upload = read_zip(data.replace(stand_in.encode(), raw))
    assert paths(upload) == ["b.py", "src/A.java", "Ünï.py"]


def test_a_disk_fault_is_not_an_empty_upload(tmp_path, monkeypatch):
    write(tmp_path, {"a.py": CODE})

    def fail(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(Path, "open", fail)
    with pytest.raises(HarnessError, match="Input/output error"):
        read_upload(tmp_path, Limits())


def test_a_plain_folder_needs_no_zip_code(tmp_path):
    script = (
        "import sys, pathlib; from twentyone.submission.uploads import read_upload, Limits;"
        "read_upload(pathlib.Path(), Limits());"
        "assert 'twentyone.submission.archives.zips' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=write(tmp_path, {"a.py": CODE}), check=True)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), max_size=6))
def test_any_damage_to_a_zip_is_a_value(changes):
    members = {zipfile.ZipInfo("a.py"): CODE, zipfile.ZipInfo("src/é.java"): CODE}
    for member in members:
        member.compress_type = zipfile.ZIP_DEFLATED
    data = bytearray(zipped(members))
    for place, byte in changes:
        data[place % len(data)] = byte
    for source in read_zip(bytes(data)).sources:
        assert source.data == CODE
        assert not {"", ".", ".."} & set(source.path.split("/"))
