// flags: -XX:CompileThresholdScaling=0.05 -XX:ReservedCodeCacheSize=2600k -XX:-UseCodeCacheFlushing
// The code for formatting, patterns and streams does not fit in that cache.
public class Faulty {
    static long report(int i) {
        String line = String.format("%08d;%.3f;%s;%tF", i, i / 7.0,
                new java.math.BigDecimal(i).pow(3).toEngineeringString(), new java.util.Date(i * 100000000L));
        return java.util.Arrays.stream(line.split("[;.-]+")).sorted().map(String::toUpperCase).mapToInt(String::length).sum();
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        long sum = 0;
        for (int i = 0; i < 5000 + rounds * 100; i++) sum += report(i);
        System.out.println(sum);
    }
}
