import { installMissingTools } from './tools.js'

// Once for the whole run, so that test files do not race to install.
installMissingTools()
