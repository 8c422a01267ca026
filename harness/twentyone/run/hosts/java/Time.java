package twentyone;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/** Stand-ins for the clock, which moves only when it is read or the program sleeps. See Hooks. */
public final class Time {
    private static final long SKIPPED_PAUSE_MILLIS = 30_000;

    private Time() {}

    public static long System_currentTimeMillis() {
        return Run.current.clock.incrementAndGet();
    }

    public static long System_nanoTime() {
        long millis = System_currentTimeMillis();
        return millis * 1_000_000 + millis % 999_983; // Some take the last digits for a draw.
    }

    /** Skips pauses for effect. One that waits for another thread has to be real. */
    public static void Thread_sleep(long millis) throws InterruptedException {
        Run run = Run.current;
        if (millis < 0 || millis > SKIPPED_PAUSE_MILLIS - run.skippedMillis
                || Thread.activeCount() > 1 || Thread.currentThread().isInterrupted()) {
            Thread.sleep(millis);
        } else {
            run.skippedMillis += Math.max(millis, 1);
        }
        run.clock.addAndGet(millis);
    }

    public static void Thread_sleep(long millis, int nanos) throws InterruptedException {
        Thread.sleep(0, nanos);
        Thread_sleep(millis);
    }

    public static void Thread_sleep(Duration duration) throws InterruptedException {
        if (!duration.isNegative()) Thread_sleep(duration.toMillis());
    }

    public static void TimeUnit_sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (amount > 0) Thread_sleep(unit.toMillis(amount));
    }

    public static Date Date_new() {
        return new Date(System_currentTimeMillis());
    }

    private static <C extends Calendar> C setToNow(C calendar) {
        calendar.setTimeInMillis(System_currentTimeMillis());
        return calendar;
    }

    public static Calendar Calendar_getInstance() {
        return setToNow(Calendar.getInstance());
    }

    public static GregorianCalendar GregorianCalendar_new() {
        return setToNow(new GregorianCalendar());
    }

    public static Calendar Calendar_getInstance(TimeZone zone) {
        return setToNow(Calendar.getInstance(zone));
    }

    public static GregorianCalendar GregorianCalendar_new(TimeZone zone) {
        return setToNow(new GregorianCalendar(zone));
    }

    public static Calendar Calendar_getInstance(Locale locale) {
        return setToNow(Calendar.getInstance(locale));
    }

    public static GregorianCalendar GregorianCalendar_new(Locale locale) {
        return setToNow(new GregorianCalendar(locale));
    }

    public static Calendar Calendar_getInstance(TimeZone zone, Locale locale) {
        return setToNow(Calendar.getInstance(zone, locale));
    }

    public static GregorianCalendar GregorianCalendar_new(TimeZone zone, Locale locale) {
        return setToNow(new GregorianCalendar(zone, locale));
    }

    public static Instant Instant_now() {
        return Instant.ofEpochMilli(System_currentTimeMillis());
    }

    public static LocalDate LocalDate_now() {
        return LocalDate.now(Clock_systemDefaultZone());
    }

    public static LocalDate LocalDate_now(ZoneId zone) {
        return LocalDate.now(Clock_system(zone));
    }

    public static LocalTime LocalTime_now() {
        return LocalTime.now(Clock_systemDefaultZone());
    }

    public static LocalTime LocalTime_now(ZoneId zone) {
        return LocalTime.now(Clock_system(zone));
    }

    public static LocalDateTime LocalDateTime_now() {
        return LocalDateTime.now(Clock_systemDefaultZone());
    }

    public static LocalDateTime LocalDateTime_now(ZoneId zone) {
        return LocalDateTime.now(Clock_system(zone));
    }

    public static ZonedDateTime ZonedDateTime_now() {
        return ZonedDateTime.now(Clock_systemDefaultZone());
    }

    public static ZonedDateTime ZonedDateTime_now(ZoneId zone) {
        return ZonedDateTime.now(Clock_system(zone));
    }

    public static OffsetDateTime OffsetDateTime_now() {
        return OffsetDateTime.now(Clock_systemDefaultZone());
    }

    public static OffsetDateTime OffsetDateTime_now(ZoneId zone) {
        return OffsetDateTime.now(Clock_system(zone));
    }

    public static OffsetTime OffsetTime_now() {
        return OffsetTime.now(Clock_systemDefaultZone());
    }

    public static OffsetTime OffsetTime_now(ZoneId zone) {
        return OffsetTime.now(Clock_system(zone));
    }

    public static Year Year_now() {
        return Year.now(Clock_systemDefaultZone());
    }

    public static Year Year_now(ZoneId zone) {
        return Year.now(Clock_system(zone));
    }

    public static YearMonth YearMonth_now() {
        return YearMonth.now(Clock_systemDefaultZone());
    }

    public static YearMonth YearMonth_now(ZoneId zone) {
        return YearMonth.now(Clock_system(zone));
    }

    public static MonthDay MonthDay_now() {
        return MonthDay.now(Clock_systemDefaultZone());
    }

    public static MonthDay MonthDay_now(ZoneId zone) {
        return MonthDay.now(Clock_system(zone));
    }

    public static Clock Clock_system(ZoneId zone) {
        return new RunClock(zone);
    }

    public static Clock Clock_systemDefaultZone() {
        return new RunClock(ZoneId.systemDefault());
    }

    public static Clock Clock_systemUTC() {
        return new RunClock(ZoneOffset.UTC);
    }

    public static Clock InstantSource_system() {
        return Clock_systemUTC();
    }

    public static Clock Clock_tickMillis(ZoneId zone) {
        return new RunClock(zone);
    }

    public static Clock Clock_tickSeconds(ZoneId zone) {
        return Clock.tick(new RunClock(zone), Duration.ofSeconds(1));
    }

    public static Clock Clock_tickMinutes(ZoneId zone) {
        return Clock.tick(new RunClock(zone), Duration.ofMinutes(1));
    }

    private static final class RunClock extends Clock {
        private final ZoneId zone;

        RunClock(ZoneId zone) {
            this.zone = zone;
        }

        @Override
        public ZoneId getZone() {
            return zone;
        }

        @Override
        public Clock withZone(ZoneId other) {
            return new RunClock(other);
        }

        @Override
        public Instant instant() {
            return Instant_now();
        }
    }
}
