// BigInteger, BigDecimal and java.time arithmetic, parsing and formatting.
import java.math.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.Locale;

public class LoanCalendar {
    public static void main(String[] args) {
        BigDecimal debt = new BigDecimal("10000.00"), rate = new BigDecimal("0.0525").divide(BigDecimal.valueOf(12), MathContext.DECIMAL128);
        LocalDate start = LocalDate.parse("2023-12-31");
        DateTimeFormatter f = DateTimeFormatter.ofPattern("EEE d MMMM uuuu", Locale.US);
        for (int m = 1; m <= 5; m++) {
            debt = debt.add(debt.multiply(rate)).subtract(new BigDecimal("856.07")).setScale(2, RoundingMode.HALF_EVEN);
            System.out.println(start.plusMonths(m).format(f) + " " + debt);
            // expect: Wed 31 January 2024 9187.68
            // expect: Thu 29 February 2024 8371.81
            // expect: Sun 31 March 2024 7552.37
            // expect: Tue 30 April 2024 6729.34
            // expect: Fri 31 May 2024 5902.71
        }
        System.out.println(Period.between(LocalDate.of(1999, 2, 28), start) + " " + ChronoUnit.DAYS.between(LocalDate.EPOCH, start));
        // expect: P24Y10M3D 19722
        ZonedDateTime z = LocalDateTime.of(2021, 3, 28, 1, 30).atZone(ZoneId.of("Europe/Berlin"));
        System.out.println(z.plusHours(1) + " " + z.toInstant() + " " + Duration.ofSeconds(100000, 5));
        // expect: 2021-03-28T03:30+02:00[Europe/Berlin] 2021-03-28T00:30:00Z PT27H46M40.000000005S
        try { LocalDate.of(2023, 2, 29); } catch (DateTimeException e) { System.out.println(e.getMessage()); }
        // expect: Invalid date 'February 29' as '2023' is not a leap year
        try { BigDecimal.ONE.divide(new BigDecimal(3)); } catch (ArithmeticException e) { System.out.println(e.getMessage()); }
        // expect: Non-terminating decimal expansion; no exact representable decimal result.
        BigInteger fact = BigInteger.ONE;
        for (int i = 2; i <= 60; i++) fact = fact.multiply(BigInteger.valueOf(i));
        BigInteger p = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        System.out.println(fact + "\n" + fact.sqrt().toString(36) + " " + fact.modInverse(p) + " " + fact.modPow(fact, p) + " " + p.isProbablePrime(20));
        // expect: 8320987112741390144276341183223364380754172606361245952449277696409600000000000000
        // expect: 34utgld2ifbnxthrxb2kj3oq9ly 28865240581884172404250204010499246369 158255199927826703307304654492916522182 true
        System.out.println(new BigDecimal(0.1) + " " + new BigDecimal(2).sqrt(new MathContext(40)));
        // expect: 0.1000000000000000055511151231257827021181583404541015625 1.41421356237309504880168872420969807857
    }
}
