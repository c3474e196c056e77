import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: '*.check.ts',
  outputDir: '../../test-results',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 600_000,
  expect: { timeout: 60_000 },
});
