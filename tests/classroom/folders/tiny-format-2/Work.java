class Work {
    static boolean isDone() {
        return true;
    }
}
