final class HarnessMutant {
    static int chosen;
}
