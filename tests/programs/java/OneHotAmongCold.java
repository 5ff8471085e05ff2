// Three megamorphic calls with five classes each run only while starting. One with three classes is hot.
public class OneHotAmongCold {
    interface Step { int apply(int x); }
    static final Step[] STEPS = {x -> x + 1, x -> x * 3, x -> x ^ 5, x -> x - 7, x -> x >> 1};

    static int check(Step step, int x) { return step.apply(x) & 1; }
    static int index(Step step, int x) { return step.apply(x) & 2; }
    static int label(Step step, int x) { return step.apply(x) & 4; }

    static int work(Step step, int x) {
        return step.apply(x); // finding
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 20000; i++) sum += check(STEPS[i % 5], i) + index(STEPS[i % 5], i) + label(STEPS[i % 5], i);
        for (int i = 0; i < 30000000; i++) sum += work(STEPS[i % 3], i);
        System.out.println(sum);
    }
}
