// The error path has a method of its own.
public class Repaired {
    static final class Range {
        final int from, to;
        Range(int from, int to) { this.from = from; this.to = to; }
    }

    static int length(Range range) {
        if (range.from < 0 || range.from > range.to) reject(range);
        return range.to - range.from;
    }

    static void reject(Range range) {
        StringBuilder why = new StringBuilder("bad range:");
        if (range.from < 0) why.append(" starts below zero ").append(range.from).append("..").append(range.to);
        if (range.to < 0) why.append(" ends below zero ").append(range.from).append("..").append(range.to);
        if (range.from > range.to) why.append(" runs backwards ").append(range.from).append("..").append(range.to);
        if (range.from == Integer.MIN_VALUE) why.append(" has no start ").append(range.from).append("..").append(range.to);
        if (range.to == Integer.MIN_VALUE) why.append(" has no end ").append(range.from).append("..").append(range.to);
        if (range.from == Integer.MAX_VALUE) why.append(" starts too late ").append(range.from).append("..").append(range.to);
        if (range.to == Integer.MAX_VALUE) why.append(" ends too late ").append(range.from).append("..").append(range.to);
        if (range.from - range.to == 1) why.append(" is off by one ").append(range.from).append("..").append(range.to);
        if (range.from == -range.to) why.append(" has the wrong sign ").append(range.from).append("..").append(range.to);
        throw new IllegalArgumentException(why.toString());
    }

    static long measure(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += length(new Range(i, i + (i & 7)));
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        long sum = 0;
        for (int i = 0; i < rounds * 300; i++) sum += measure(1000);
        System.out.println(sum);
    }
}
