"""A Java program does here what it does at home: warm, cold or probed."""

# ruff: noqa: E501

import random
import subprocess

import pytest

from java_support import each_jdk, java_session, jdk_home
from support import FAULTS, ROOT, SUBMISSIONS, java_main, write
from twentyone import Options, check
from twentyone.run.languages.java.jdk import find_jdk

IMPORTS = "import java.nio.file.*; import java.time.*; import java.util.function.*; "
MEMBERS = """static int count; enum Suit { CLUBS, HEARTS, SPADES, DIAMONDS }
static void say(Object value) { System.out.println(value); }
static class Die extends Random { int roll() { return nextInt(1 << 30); } }"""
# Each may read the number n.
IDIOMS = [
    "say(++count + n);",
    'System.out.printf("%5.1f%%%n", 100.0 * n / 3);',
    'switch (n) { case 1: say("a"); case 2: say("b"); break; case 900: break; default: say(n); }',
    'switch ("" + n) { case "1": say("one"); break; case "2": say("two"); }',
    "switch (Suit.values()[n % 4]) { case HEARTS: say(1); break; default: say(2); }",
    "for (long i = 0; i < n * 2L; i++) if (i % 2 == 0 && i / 2.0 >= 1) say(i);",
    "double x = 0.0 / (n - 2); say(x < 1); say(x >= 1); say((float) x > 1); say(x != x);",
    "try { say(6 / (n - 2)); } catch (ArithmeticException e) { "
    "say(e.getStackTrace()[0].getLineNumber()); } finally { say(n > 1 ? null : args.length); }",
    'say(java.util.stream.IntStream.range(0, 9).filter(i -> i > n).sum() + " " + n);',
    "synchronized (Main.class) { if (n > 2) say(new Random(n).nextInt(100)); }",
    'Iterator<String> words = new Scanner("a b"); say(words.next()); say(keys instanceof Iterator);',
    'try (Writer w = new FileWriter("log", true)) { w.write("x"); } say(new File("log").length());',
    'say(new Scanner(new File("data.txt")).nextLine()); Files.writeString(Path.of("data.txt"), "z");',
    'say(new File("folder/deeper").mkdirs()); say(new File("spare.txt").delete());',
    'say(new String(Main.class.getResourceAsStream("/data.txt").readAllBytes()));',
    "say(LocalDate.of(2020, 2, 27).plusDays(n)); say(LocalDate.now().getYear() > 2000);",
    "say(Thread.currentThread().isInterrupted()); Thread.currentThread().interrupt();",
    "try { Thread.sleep(1); say(1); } catch (InterruptedException e) { say(2); }",
    "System.out.print('\\ud83c'); System.out.print(\"\\udca1\"); say('\\u00e9');",
    'say(new TreeMap<>(Map.of(n, "a", -1, "b"))); say(Set.of(1, 2, 3).contains(n));',
    "try { Map.of(1, 1, n, 2).get(null); } catch (RuntimeException e) { say(e.getClass()); }",
    "try { Set.of(1, 9).remove(n); } catch (RuntimeException e) { say(e.getClass()); }",
    "if (n == 4) try { IntConsumer end = System::exit; end.accept(3); } finally { say(0); }",
    "if (n == 5) { System.out.close(); say(1); System.exit(System.out.checkError() ? 7 : 8); }",
    "if (n == 6) say(args[n]);",
]
LASTING = [
    'say(String.format("%.1f", 0.5)); Consumer<Locale> f = Locale::setDefault; f.accept(Locale.FRANCE);',
    'say(System.class.getMethod("setProperty", String.class, String.class).invoke(null, "a", "b"));',
    "String s = new String(new char[] {'q', 'z', 'q'}); say(s.intern() == s);",
    'say(new File("data.txt").lastModified() == 0); new File("data.txt").setLastModified(0);',
    'say(Class.forName("Main$Suit").getEnumConstants().length);',
]
DATA = {"data.txt": b"menu\n", "spare.txt": b""}


def program(body):
    return IMPORTS + java_main(body, MEMBERS)


def outputs(body, *starts, version=None, **options):
    with java_session(program(body), version, **options) as session:
        assert session.build() is None
        runs = [session.run((), start=start) for start in starts]
        assert {run.ending for run in runs} == {"exit"}, runs
        return [run.output for run in runs], session._built.reusable


@pytest.mark.parametrize(("seed", "version"), [(0, None), (1, 11), (2, 25), (3, None)])
def test_warm_cold_probed_and_plain_runs_are_equal(seed, version, tmp_path):
    chance = random.Random(seed)
    shares = seed < 3
    idioms = chance.sample(IDIOMS, 20) + ([] if shares else LASTING)
    body = "Scanner keys = new Scanner(System.in); while (true) { int n = keys.nextInt();\n"
    source = program(body + "if (n == 0) return;\n" + "".join(f"{{ {i} }}\n" for i in idioms) + "}")
    games = [(*map(str, chance.choices([1, 2, 3], k=3)), end, "0") for end in "456"]
    jdk = find_jdk(jdk_home(version))
    write(tmp_path, {"Main.java": source})
    subprocess.run([jdk.tool("javac"), "Main.java"], cwd=tmp_path, check=True, timeout=120)
    plain = []
    for number, game in enumerate(games):
        flags = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en"]
        done = subprocess.run(
            [jdk.tool("java"), *flags, "-cp", f".:{tmp_path}", "Main"],
            cwd=write(tmp_path / str(number), DATA),
            input="\n".join(game) + "\n",
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        plain.append((done.stdout, done.returncode))
    for cold in (False, True):
        with java_session(source, version, cold=cold, data=DATA) as session:
            assert session.build() is None
            assert session._built.reusable == shares
            for probe in (False, True):
                runs = [session.run(game, probe=probe) for game in games]
                assert [(run.output, run.status) for run in runs] == plain


@pytest.mark.parametrize("idiom", LASTING[:4], ids=["handle", "reflection", "intern", "times"])
def test_what_could_outlast_a_run_gets_a_new_jvm(idiom):
    (first, second), shares = outputs(idiom, 0, 0, data=DATA)
    assert (first, shares) == (second, False)


def test_a_pasted_generator_stays_warm_but_changing_a_property_does_not():
    pasted = (ROOT / "reference" / "P1Random.java").read_text().replace("public class", "class")
    for body, shares in (("new P1Random();", True), ('System.getProperties().put("a", 1);', False)):
        with java_session(java_main(body) + pasted) as session:
            assert session.build() is None
            assert session._built.reusable == shares


def test_a_class_that_is_named_only_in_a_string_is_found(tmp_path):
    source = (FAULTS / "grades" / "wildcard-imports" / "BlackJack.java").read_text()
    source = source.replace("game++;", 'game++; Class.forName("Table");')
    write(tmp_path, {"BlackJack.java": source, "Table.java": "class Table { }"})
    assert check(tmp_path, Options(case=["sample"]))["verdict"] == "pass"


VARYING = [
    *("System.currentTimeMillis()", "System.nanoTime()", "Instant.now()", "LocalDate.now()"),
    *('ZonedDateTime.now(ZoneId.of("UTC"))', "LocalTime.now(Clock.systemUTC())", "new Date()"),
    *("Calendar.getInstance().getTime()", "new GregorianCalendar().getTimeInMillis()"),
    *("new Random().nextLong()", "new Die().roll()", "new SplittableRandom().nextLong()"),
    *("new java.security.SecureRandom().nextLong()", "Math.random()", "UUID.randomUUID()"),
    "java.util.concurrent.ThreadLocalRandom.current().nextInt(5, 1 << 30)",
    "java.util.concurrent.ThreadLocalRandom.current().doubles(2).sum()",
    *("((LongSupplier) System::nanoTime).getAsLong()", "((Supplier<Date>) Date::new).get()"),
    "((Supplier<Random>) Random::new).get().nextLong()",
    *('Map.of(1, "a", 2, "b", 3, "c")', "Set.of(1, 2)", "Set.copyOf(cards)", "cards"),
    "Map.ofEntries(Map.entry(1, 1), Map.entry(2, 2))",
    "new TreeSet<>(cards).stream().collect(java.util.stream.Collectors.toUnmodifiableSet())",
]


@each_jdk
def test_clocks_chance_and_unordered_collections_follow_the_start(version):
    body = "List<Integer> cards = Arrays.asList(1, 2, 3, 4, 5, 6, 7); Collections.shuffle(cards);"
    body += "".join(f"say({value});" for value in VARYING)
    (first, other, again), shares = outputs(body, 0, 1, 0, version=version)
    assert shares
    assert [first] == [again] == outputs(body, 0, version=version, cold=True)[0]
    lines = zip(VARYING, first.splitlines(), other.splitlines(), strict=True)
    assert [value for value, one, two in lines if one == two] == []
    assert "{1=a, 2=b, 3=c}" not in first


def test_the_clock_moves_on():
    body = """long began = System.currentTimeMillis(); Thread.sleep(20_000);
        say(System.currentTimeMillis() - began >= 20_000);
        while (System.currentTimeMillis() < began + 90_000) {}"""
    assert outputs(body, 0)[0] == ["true\n"]


def test_identity_hashes_do_not_depend_on_earlier_runs():
    body = """say(new HashSet<>(List.of(Suit.values()))); say(new Object().hashCode());"""
    (first, second, other), shares = outputs(body, 0, 0, 1)
    assert shares
    assert [first] == [second] == outputs(body, 0, cold=True)[0] != [other]


def test_data_is_found_as_on_windows_and_the_home_has_a_desktop():
    body = r"""for (String name : new String[] {"data\\menu.txt", "Data/MENU.txt", "Top.txt"})
            say(Files.readString(Path.of(name)));
        say(new File(System.getProperty("user.home"), "Desktop/log").createNewFile());
        say(new File("absent.txt").exists());"""
    data = {"data/menu.txt": b"menu", "top.txt": b"top"}
    found, _ = outputs(body, 0, 0, name="src/Main.java", data=data)
    assert found == ["menu\nmenu\ntop\ntrue\nfalse\n"] * 2


def test_each_run_has_a_private_copy_a_home_and_a_user():
    body = """File saved = new File(System.getProperty("user.home"), ".scores");
        say(saved.createNewFile()); say(System.getProperty("user.name") + System.getenv("USER"));
        say(Files.readString(Path.of("../top.txt"))); new PrintWriter("../top.txt").print(1);
        say(new Scanner(Main.class.getResourceAsStream("menu.txt")).next());
        for (int i = 0; i < 40; i++) new FileReader("Main.java");"""
    data = {"my src/top.txt": b"top", "my src/resources/menu.txt": b"menu"}
    found, shares = outputs(body, *[0] * 10, name="my src/java/Main.java", data=data)
    assert (set(found), shares) == ({"true\nstudentstudent\ntop\nmenu\n"}, True)


@pytest.mark.parametrize("fault", ["scanner-as-iterator", "wildcard-imports"])
def test_correct_programs_pass(fault):
    assert check(FAULTS / "grades" / fault, Options(case=["sample"]))["verdict"] == "pass"


def test_a_menu_from_a_map_varies_between_starts():
    source = (FAULTS / "grades" / "menu-from-a-map" / "BlackJack.java").read_text()
    with java_session(source) as session:
        assert session.build() is None
        first, other, again = (session.run(("4",), start=start).output for start in (0, 1, 0))
    assert first == again != other
    assert "1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit" not in first


def test_a_full_heap_ends_the_same_whether_or_not_the_leash_stops_it_first():
    source = (SUBMISSIONS / "java-fills-memory-on-statistics" / "Blackjack.java").read_text()
    with java_session(source) as session:
        assert session.build() is None
        runs = [session.run(("2", "3")) for _ in range(3)]
    assert {(run.ending, run.status, run.output) for run in runs} == {
        ("memory-limit", 0, runs[0].output)
    }
