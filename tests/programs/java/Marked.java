package demo;

public class Marked {
  interface Step { int next(int x); }
  static final class Up implements Step { public int next(int x) { return x + 1; } }
  static final class Down implements Step { public int next(int x) { return x - 1; } }
  static final class Flip implements Step { public int next(int x) { return ~x; } }
  static final class Box { int value; }
  static class Far { int away(int x) { return x; } }
  static class Farther extends Far { int away(int x) { return -x; } }

  static int twice(Step a, Step b, int x) {
    int y = a.next(x);
    return b.next(y);
  }

  static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

  static int boxed(int x, Far far) {
    Box box = new Box();
    synchronized (box) { box.value = x; }
    return box.value + far.away(x);
  }

  public static void main(String[] args) {
    Step[] steps = {new Up(), new Down(), new Flip()};
    Far far = new Far();
    int sum = fib(22) + new Farther().away(1);
    for (int i = 0; i < 20000; i++) sum += twice(steps[i % 3], steps[(i + 1) % 3], i) + boxed(i, far);
    System.out.println(sum);
  }
}
