import shared from '../browser/playwright.config.mjs';

export default { ...shared, outputDir: '../../build/test-results-embedding', globalSetup: './support/pack.mjs' };
