// Both loops run long enough for C2, which stops their counters at the same value.
public class TwoLoops {
  interface Step { int next(int x); }

  static final Step[] STEPS = {x -> x + 1, x -> x * 3, x -> x ^ 5, x -> x - 7};

  static int prepare() {
    int sum = 0;
    for (int i = 0; i < 150_000; i++) sum += STEPS[i & 3].next(i);
    return sum;
  }

  static int work(int i) {
    return STEPS[i & 3].next(i);
  }

  static int offset(int i) {
    return work(i) + 1;
  }

  public static void main(String[] args) {
    long sum = prepare();
    for (int i = 0; i < 50_000_000; i++) sum += offset(i);
    System.out.println(sum);
  }
}
