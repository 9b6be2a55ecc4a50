class Work {
    static boolean isDone() {
        return false;
    }
}
